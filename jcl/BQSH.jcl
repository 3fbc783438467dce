//BQSH     PROC HOME='/usr/lpp/zferry',
//             JAVA='/usr/lpp/java/J21.0_64',
//             JVM=JVMLDM21,
//             JVMLIB='SYS1.SIEALNKE'
//*
//* Runs the Mainframe Connector's commands in STDIN, with zferry.
//*
//*   HOME    the folder of zferry-bqsh.jar and key.json
//*   JAVA    64-bit Java 17 or later
//*   JVM     its JZOS launcher
//*   JVMLIB  the library that holds the launcher
//*
//* In STDENV, set BQSH_DIALECT to the version that this replaces,
//* and keep the exports of the procedure that you had.
//*
//* Return codes: 0 done, 1 refused or bad data, 20 a bug in zferry,
//* 100 other failures.
//*
//         EXPORT SYMLIST=(ZFHOME,ZFJAVA)
//* A symbol is not replaced between apostrophes, so Q supplies them.
//         SET Q=''''
//         SET ZFHOME=&Q.&HOME.&Q
//         SET ZFJAVA=&Q.&JAVA.&Q
//BQSH     EXEC PGM=&JVM,REGION=0M,
//             PARM='io.zferry.bqsh.Bqsh'
//STEPLIB  DD DISP=SHR,DSN=&JVMLIB
//SYSPRINT DD SYSOUT=*
//SYSOUT   DD SYSOUT=*
//STDOUT   DD SYSOUT=*
//STDERR   DD SYSOUT=*
//CEEDUMP  DD SYSOUT=*
//ABNLIGNR DD DUMMY
//STDIN    DD DUMMY
//QUERY    DD DUMMY
//INFILE   DD DUMMY
//COPYBOOK DD DUMMY
//KEYFILE  DD DUMMY
//STDENV   DD *,SYMBOLS=EXECSYS
# open-source (up to version 5.7) or successor
export BQSH_DIALECT=successor
# Leave this out if your jobs have their own DD KEYFILE.
export GKEYFILE=&ZFHOME/key.json
export JOBNAME=&JOBNAME
export JOBDATE=&YYMMDD
export JOBTIME=&HHMMSS
# For --remote and gszutil
export ZFERRY_REGION=us-central1
export ZFERRY_STAGING=gs://my-bucket/zferry
export ZFERRY_TEMPLATE=gs://my-bucket/templates/ingest.json
export JAVA_HOME=&ZFJAVA
export PATH=/bin:$JAVA_HOME/bin
export LIBPATH=/lib:/usr/lib:$JAVA_HOME/bin:$JAVA_HOME/lib
export LIBPATH=$LIBPATH:$JAVA_HOME/lib/j9vm
export CLASSPATH=&ZFHOME/zferry-bqsh.jar
# The EBCDIC code page of your cards and of the spool
export JZOS_OUTPUT_ENCODING=IBM-1047
export _EDC_ZERO_RECLEN=Y
export IBM_JAVA_OPTIONS="-Xmx512m -Xshareclasses:name=bqsh%u,nonfatal"
/*
//         PEND
