//ZFEXPORT JOB (ACCT),'EXPORT A QUERY',CLASS=A,MSGCLASS=H
//         JCLLIB ORDER=SYS2.ZFERRY.PROCLIB
//*
//* Writes the rows of a BigQuery query to a new dataset. A return
//* code is not an abend, so DISP alone would keep an incomplete
//* dataset. The second step deletes it.
//*
//SCORES   EXEC ZFERRY
//OUTFILE  DD DSN=PROD.ACCOUNTS.SCORES,DISP=(NEW,CATLG,DELETE),
//            RECFM=FB,LRECL=80,SPACE=(CYL,(50,50),RLSE)
//COPYBOOK DD DISP=SHR,DSN=PROD.COPYLIB(SCORE)
//QUERY    DD *
SELECT account_id, score
FROM bank.scores
ORDER BY account_id
/*
//SYSIN    DD *
ACTION=EXPORT
/*
//FAILED   IF (SCORES.ZFERRY.RC GT 4) THEN
//DISCARD  EXEC PGM=IEFBR14
//OUTFILE  DD DSN=PROD.ACCOUNTS.SCORES,DISP=(OLD,DELETE)
//         ENDIF
