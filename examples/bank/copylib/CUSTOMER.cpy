       01  CUSTOMER-RECORD.
           05  CHANGE-CODE         PIC X.
               88  ADDED           VALUE 'A'.
               88  CHANGED         VALUE 'C'.
               88  DELETED         VALUE 'D'.
           05  CUST-ID             PIC 9(6).
           05  CUST-NAME           PIC X(16).
           COPY ADDRESS.
