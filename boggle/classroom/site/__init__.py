"""The lessons as web pages, made from their stored outputs. They need no network and no kernel."""

from boggle.classroom.site.pages import write_site

__all__ = ["write_site"]
