"""The screens. A view reads a form, calls a service and picks a template."""
