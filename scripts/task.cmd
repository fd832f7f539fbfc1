@echo off
rem Called by the other scripts: finds a Python and hands over to tasks.py.
setlocal
rem Unlike cd, pushd also works on a network share.
pushd "%~dp0.."
set "FOUND="
if defined PYTHON call :try "%PYTHON:"=%"
call :try py -3
call :try python
call :try python3
call :try .venv\Scripts\python.exe
if not defined FOUND (
    >&2 echo Python 3.11 or later is needed, and none was found. Install it from python.org, or set PYTHON to its path.
    popd
    exit /b 1
)
%FOUND% -m scripts.tasks %*
set "STATUS=%ERRORLEVEL%"
popd
exit /b %STATUS%

:try
if defined FOUND exit /b 0
rem With call, a Python that is itself a batch file comes back here.
call %* -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1
if "%ERRORLEVEL%"=="0" set FOUND=call %*
exit /b 0
