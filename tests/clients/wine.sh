#!/bin/bash
# wine.sh ZEKA.EXE ZEKA: under Wine, the Windows build answers uci, plays, and has the bench count of the native one.
set -euo pipefail
native=$(realpath "$2")
folder=$(mktemp -d)
export WINEPREFIX=$folder/prefix WINEDEBUG=-all
trap 'wineserver --wait; rm -rf "$folder"' EXIT
cp "$1" "$folder/zeka.exe"
cd "$folder"

# Every Rust program needs this function of Windows 10, which Wine 8 lacks.
x86_64-w64-mingw32-gcc -shared -x c -o bcryptprimitives.dll - -ladvapi32 <<'C'
unsigned char SystemFunction036(void *buffer, unsigned long length);
__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long length) { return SystemFunction036(buffer, length); }
C

printf 'uci\ngo depth 5\n' | wine zeka.exe >uci.txt
grep -q '^uciok' uci.txt
grep '^bestmove [a-h]' uci.txt
echo 1 | wine zeka.exe play mangala --lang en | grep '^zeka: '

nodes() { "$@" bench | tail -n 1 | cut -d ' ' -f 1; }
windows=$(nodes wine zeka.exe)
here=$(nodes "$native")
echo "bench: $windows nodes under Wine, $here here"
[ "$here" -gt 0 ] && [ "$windows" = "$here" ]
