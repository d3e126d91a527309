"""The routes under `/api/v1`."""

from bygones.server.routes import catalogue, paper, socket, tables

ROUTERS = [module.router for module in (catalogue, tables, socket, paper)]
