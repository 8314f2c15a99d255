#!/bin/sh
# Stands in for `cmd /c cls`. The other commands that games give it only change the look of the console.
case "${0##*/} $*" in *[Cc][Ll][Ss]*) printf '\033[2J' ;; esac
