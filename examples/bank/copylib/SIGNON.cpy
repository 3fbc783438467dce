       01  SIGNON-RECORD.
           05  SIGNON-DATE         PIC 9(8).
           05  TELLER              PIC X(8).
           05  BRANCH-ID           PIC 9(3).
