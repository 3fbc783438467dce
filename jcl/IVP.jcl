//ZFIVP    JOB (ACCT),'VERIFY ZFERRY',CLASS=A,MSGCLASS=H
//         JCLLIB ORDER=SYS2.ZFERRY.PROCLIB
//*
//* Checks the installation. A built-in sample goes to a scratch table
//* and back, with the statements in DEFAULTS. STDOUT has a line for
//* each check, and the command that supplies anything missing.
//*
//* Set DATASET to a BigQuery dataset that your jobs will load. No
//* table in it is read or changed. To see how a dataset of yours is
//* read, add it as DD INFILE. None of its data leaves the host.
//*
//VERIFY   EXEC ZFERRY
//SYSIN    DD *
ACTION=VERIFY
DATASET=bank
/*
