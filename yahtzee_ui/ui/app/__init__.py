"""The routes, which put all the other folders of `ui` together."""
