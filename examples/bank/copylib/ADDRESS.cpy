           05  STREET              PIC X(20).
           05  CITY                PIC X(12).
