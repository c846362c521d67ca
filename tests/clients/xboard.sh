#!/bin/sh
# Plays one whole game of zeka against itself in xboard, through polyglot, on a virtual screen.
set -eu
zeka=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
ln -s "$zeka" zeka
PATH=$PATH:/usr/games HOME=$folder timeout 300 xvfb-run -a xboard \
    -fcp ./zeka -fd "$folder" -fUCI -scp ./zeka -sd "$folder" -sUCI -xponder \
    -matchGames 1 -timeControl 0:10 -timeIncrement 0.1 -autoCallFlag true -testClaims true \
    -animateMoving false -popupExitMessage false -saveSettingsOnExit false -soundMove '' \
    -saveGameFile game.pgn
cat game.pgn
# Only an ending by the rules passes: not a forfeit, a crash or a fallen flag.
tr '\n' ' ' <game.pgn | grep -Eiq '\{[^}]*(mate|repetition|50.move|fifty.move|insufficient)[^}]*\} *(1-0|0-1|1/2-1/2)'
