@echo off
rem Runs ruff, mypy, the import contracts, the wheel check and the tests.
rem Arguments go to pytest, and skip the wheel check.
call "%~dp0task.cmd" test %*
exit /b %ERRORLEVEL%
