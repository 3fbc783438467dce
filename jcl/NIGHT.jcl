//ZFNIGHT  JOB (ACCT),'A WHOLE NIGHT',CLASS=A,MSGCLASS=H
//         JCLLIB ORDER=SYS2.ZFERRY.PROCLIB
//*
//* One step ships every dataset of a job file, and one Dataflow job
//* loads them all. After a failure, submit it again as it is.
//*
//NIGHT    EXEC ZFERRY
//JOBFILE  DD DISP=SHR,DSN=PROD.ZFERRY.JOBS(NIGHT)
//SYSLIB   DD DISP=SHR,DSN=PROD.COPYLIB
//SYSIN    DD *
SET=day=2027-01-04
/*
