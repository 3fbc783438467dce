       01  ACCOUNT-RECORD.
           05  ACCT-ID             PIC 9(8).
           05  CUST-ID             PIC 9(6).
           05  BRANCH-ID           PIC 9(3).
           05  OPEN-DATE           PIC 9(8).
           05  BALANCE             PIC S9(9)V99 COMP-3.
