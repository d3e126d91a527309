"""The routes under `/api/v1`."""

from bygones.server.routes import catalogue, paper, rulebooks, socket, tables, workshop

ROUTERS = [module.router for module in (catalogue, tables, socket, paper, rulebooks, workshop)]
