@echo off
rem Installs Tabletop beside this file, or brings it up to date, and opens it in a browser.
rem Any arguments go to `tabletop serve`.
cd /d "%~dp0"
if not exist pyproject.toml (
  echo Unpack the whole zip file first, with Extract All, and start this file from the new folder.
  goto failed
)

if not exist .uv\Scripts\uv.exe (
  echo Installing Tabletop. The first time takes a minute or two, and needs the internet.
  py -3 -m venv .uv || python -m venv .uv || goto no_python
  .uv\Scripts\python -m pip install --quiet --only-binary :all: uv || goto failed
)
.uv\Scripts\uv sync --frozen --no-dev --inexact --quiet || goto failed

.venv\Scripts\tabletop serve --open %* || goto failed
exit /b 0

:no_python
echo Tabletop needs Python: https://www.python.org/downloads/
:failed
echo Tabletop has stopped. The lines above say why.
pause
exit /b 1
