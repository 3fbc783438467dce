      * The account master of a made-up bank.
       01  ACCOUNT-RECORD.
           05  ACCT-ID             PIC 9(8).
           05  HOLDER              PIC X(20).
           05  BRANCH-ID           PIC 9(3).
           05  OPEN-DATE           PIC 9(8).
           05  BALANCE             PIC S9(9)V99 COMP-3.
