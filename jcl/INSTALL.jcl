//ZFINST   JOB (ACCT),'INSTALL ZFERRY',CLASS=A,MSGCLASS=H
//*
//* First send to /tmp/zferry on z/OS UNIX:
//*   zferry-uploader.jar and key.json, as binary
//*   ZFERRY.jcl, as text
//* Then edit the job card, the symbols and the two members below.
//* Keep CAPS OFF and NUMBER OFF.
//*
//         EXPORT SYMLIST=(HOME,JAVA,FROM)
//         SET HLQ='SYS2.ZFERRY'
//         SET HOME='/usr/local/zferry'
//         SET JAVA='/usr/lpp/java/J21.0_64'
//         SET FROM='/tmp/zferry'
//*
//FILES    EXEC PGM=BPXBATCH
//STDOUT   DD SYSOUT=*
//STDERR   DD SYSOUT=*
//STDPARM  DD *,SYMBOLS=JCLONLY
SH set -e; umask 077;
TO=&HOME;
FROM=&FROM;
mkdir -p $TO; chmod 755 $TO; cd $TO;
cp $FROM/zferry-uploader.jar .; chmod 644 zferry-uploader.jar;
cp $FROM/key.json .; rm $FROM/key.json
/*
//PROC     EXEC PGM=IEBGENER,COND=(0,NE)
//SYSPRINT DD SYSOUT=*
//SYSIN    DD DUMMY
//SYSUT1   DD PATH='&FROM/ZFERRY.jcl',PATHOPTS=ORDONLY,
//            FILEDATA=TEXT,RECFM=FB,LRECL=80,BLKSIZE=27920
//SYSUT2   DD DSN=&HLQ..PROCLIB(ZFERRY),DISP=(NEW,CATLG),
//            DSNTYPE=LIBRARY,RECFM=FB,LRECL=80,
//            UNIT=SYSALLDA,SPACE=(TRK,(15,15,5))
//*
//ENV      EXEC PGM=IEBGENER,COND=(0,NE)
//SYSPRINT DD SYSOUT=*
//SYSIN    DD DUMMY
//SYSUT2   DD DSN=&HLQ..PARMLIB(STDENV),DISP=(NEW,CATLG),
//            DSNTYPE=LIBRARY,RECFM=FB,LRECL=80,
//            UNIT=SYSALLDA,SPACE=(TRK,(15,15,5))
//SYSUT1   DD *,SYMBOLS=JCLONLY
export JAVA_HOME=&JAVA
export PATH=/bin:$JAVA_HOME/bin
export LIBPATH=/lib:/usr/lib:$JAVA_HOME/bin:$JAVA_HOME/lib
export LIBPATH=$LIBPATH:$JAVA_HOME/lib/j9vm
FOLDER=&HOME
export CLASSPATH=$FOLDER/zferry-uploader.jar
export GOOGLE_APPLICATION_CREDENTIALS=$FOLDER/key.json
# The EBCDIC code page of your cards and of the spool
export JZOS_OUTPUT_ENCODING=IBM-1047
# Without this, the C library skips empty variable records.
export _EDC_ZERO_RECLEN=Y
# Shared classes make each later step start faster.
OPTIONS="-Xmx256m -Xshareclasses:name=zferry%u,nonfatal"
export IBM_JAVA_OPTIONS="$OPTIONS"
/*
//DEFAULTS EXEC PGM=IEBGENER,COND=(0,NE)
//SYSPRINT DD SYSOUT=*
//SYSIN    DD DUMMY
//SYSUT2   DD DSN=&HLQ..PARMLIB(DEFAULTS),DISP=OLD
//SYSUT1   DD *
* The site's statements. A step's SYSIN overrides them.
PROJECT=my-project
REGION=us-central1
STAGING=gs://my-bucket/zferry
TEMPLATE=gs://my-bucket/templates/ingest.json
EXPORT-TEMPLATE=gs://my-bucket/templates/export.json
SERVICE-ACCOUNT=zferry-worker@my-project.iam.gserviceaccount.com
ENCODING=037
/*
