"""What a table is drawn with: SVG, the house style, scenes and paper."""
