//ZFERRY   PROC HLQ='SYS2.ZFERRY',
//             DEFAULT=DEFAULTS,
//             ENV=STDENV,
//             JVM=JVMLDM21,
//             JVMLIB='SYS1.SIEALNKE'
//*
//* Loads INFILE, as COPYBOOK describes it, into a BigQuery table.
//*
//*   HLQ      the qualifiers of the PARMLIB that INSTALL made
//*   DEFAULT  its member with the site's control statements
//*   ENV      its member with the Java settings
//*   JVM      the JZOS launcher: JVMLDM17 or later, 64-bit
//*   JVMLIB   the library that holds the launcher
//*
//* A job adds SYSIN, INFILE and COPYBOOK, and where it needs them
//* SYSLIB (COPY members), KEYFILE, PROXYPW and MASKKEY. With
//* ACTION=EXPORT, QUERY and OUTFILE take the place of INFILE.
//*
//* Return codes: 0 done, 4 done with rejects, 8 bad data,
//* 12 bad set-up, 16 not finished: submit the step again,
//* 20 a bug in zferry: report it.
//*
//ZFERRY   EXEC PGM=&JVM,REGION=0M,
//             PARM='io.zferry.zos.Uploader'
//STEPLIB  DD DISP=SHR,DSN=&JVMLIB
//STDENV   DD DISP=SHR,DSN=&HLQ..PARMLIB(&ENV)
//DEFAULTS DD DISP=SHR,DSN=&HLQ..PARMLIB(&DEFAULT)
//STDOUT   DD SYSOUT=*
//STDERR   DD SYSOUT=*
//SYSOUT   DD SYSOUT=*
//SYSPRINT DD SYSOUT=*
//CEEDUMP  DD SYSOUT=*
//ABNLIGNR DD DUMMY
//         PEND
