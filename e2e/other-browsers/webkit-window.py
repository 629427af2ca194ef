"""A bare WebKitGTK window for WebKitWebDriver: webkit-window.py PROFILE DOWNLOADS WIDTH HEIGHT

The stock MiniBrowser forgets its storage when it closes under automation, and the story needs to reopen it.
"""

import os
import sys

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("WebKit2", "4.1")
from gi.repository import GLib, Gtk, WebKit2

profile, downloads, width, height = sys.argv[1:]
storage = WebKit2.WebsiteDataManager(base_data_directory=profile, base_cache_directory=os.path.join(profile, "cache"))
context = WebKit2.WebContext(website_data_manager=storage)
context.set_preferred_languages(["en-GB"])
context.set_automation_allowed(True)

view = WebKit2.WebView(web_context=context, is_controlled_by_automation=True)
window = Gtk.Window(default_width=int(width), default_height=int(height), child=view)


def serve(_context, session):
    info = WebKit2.ApplicationInfo()
    info.set_name("WebKitGTK")
    info.set_version(WebKit2.get_major_version(), WebKit2.get_minor_version(), WebKit2.get_micro_version())
    session.set_application_info(info)
    session.connect("create-web-view", lambda _session: view)


def save(download, name):
    download.set_destination(GLib.filename_to_uri(os.path.join(downloads, name)))
    return True


context.connect("automation-started", serve)
context.connect("download-started", lambda _context, download: download.connect("decide-destination", save))
view.connect("close", Gtk.main_quit)
view.load_uri("about:blank")
window.show_all()
Gtk.main()
