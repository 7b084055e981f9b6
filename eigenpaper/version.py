"""This release's number, which is stored with each verdict."""

VERSION = "0.3.1"
