@echo off
rem Starts the bot or, when there is no token, a game in the terminal.
call "%~dp0task.cmd" run %*
exit /b %ERRORLEVEL%
