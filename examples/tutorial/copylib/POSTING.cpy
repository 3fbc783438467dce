      * A payment into or out of an account.
       01  POSTING-RECORD.
           05  ACCT-ID             PIC 9(8).
           05  AMOUNT              PIC S9(9)V99 COMP-3.
           05  NARRATIVE           PIC X(12).
