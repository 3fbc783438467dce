@echo off
rem Runs zferry from the release archive on Windows. See docs\install.md.
rem No value is expanded inside parentheses, which a path such as "Program Files (x86)" would close.
setlocal DisableDelayedExpansion

if exist "%~dp0..\lib\for-windows" goto find_java
>&2 echo zferry: this release archive is for another system. Build the one for this system with -Dplatform=windows.
exit /b 1

:find_java
set "JAVA="
if defined JAVA_HOME goto java_home
for %%J in (java.exe) do set "JAVA=%%~$PATH:J"
if defined JAVA goto check_version
>&2 echo zferry: Java is missing. Install Java 17 or later, and put it on the PATH or in JAVA_HOME.
exit /b 1

:java_home
set "JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%JAVA%" goto check_version
>&2 echo zferry: JAVA_HOME is wrong: "%JAVA%" does not exist. Set it to Java 17 or later.
exit /b 1

:check_version
rem Java 17 is the first that takes this option.
"%JAVA%" --enable-native-access=ALL-UNNAMED -version >nul 2>nul
if not errorlevel 1 goto run
>&2 echo zferry: "%JAVA%" is too old, or does not start. Set JAVA_HOME to Java 17 or later.
exit /b 1

:run
rem Java expands the wildcard. The jars' names would not fit in a command line.
"%JAVA%" -XX:+UseParallelGC -Xmn96m -Xms192m -XX:-UsePerfData -XX:Tier4InvocationThreshold=150000 -XX:Tier4CompileThreshold=300000 -XX:Tier4BackEdgeThreshold=600000 -Xlog:disable --enable-native-access=ALL-UNNAMED %ZFERRY_JAVA_OPTIONS% -cp "%~dp0..\lib\*" io.zferry.cli.Zferry %*
exit /b %ERRORLEVEL%
