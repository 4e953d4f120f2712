"""The pages. Importing a module from here imports NiceGUI."""
