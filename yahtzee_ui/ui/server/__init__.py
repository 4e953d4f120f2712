"""What a request meets before any page is built: sessions, guards, assets and NiceGUI's private parts."""
