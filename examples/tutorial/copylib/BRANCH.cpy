      * The branches of a made-up bank.
       01  BRANCH-RECORD.
           05  BRANCH-ID           PIC 9(3).
           05  CITY                PIC X(12).
