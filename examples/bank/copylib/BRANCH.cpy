       01  BRANCH-RECORD.
           05  BRANCH-ID           PIC 9(3).
           COPY ADDRESS.
