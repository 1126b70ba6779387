"""JSON Schemas of views, events and rules files, and what Pydantic asks of a type."""
