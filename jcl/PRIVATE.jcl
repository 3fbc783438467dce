//ZFPRIV   JOB (ACCT),'PRIVATE NETWORK',CLASS=A,MSGCLASS=H
//         JCLLIB ORDER=SYS2.ZFERRY.PROCLIB
//*
//* Loads a VSAM cluster through a proxy and a private endpoint, with
//* a key from a dataset and TLS on the crypto cards. All but the first
//* two statements would usually be in DEFAULTS.
//*
//POLICIES EXEC ZFERRY
//INFILE   DD DISP=SHR,DSN=PROD.POLICY.KSDS
//COPYBOOK DD DISP=SHR,DSN=PROD.COPYLIB(POLICY)
//KEYFILE  DD DISP=SHR,DSN=SECURE.ZFERRY.KEY
//PROXYPW  DD DISP=SHR,DSN=SECURE.ZFERRY.PROXY
//SYSIN    DD *
TABLE=insurance.policies
MODE=REPLACE
ENDPOINT=https://*-mainframe.p.googleapis.com
PROXY=proxy.example.com:3128
PROXY-USER=zferry
TRUST=/usr/local/zferry/authorities.pem
TLS-PROVIDER=IBMJCECCA
TLS-PROTOCOLS=TLSv1.2
TLS-CIPHERS=TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384,+
            TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384
SUBNETWORK=regions/us-central1/subnetworks/dataflow
PRIVATE-IPS
LOG-NAME=zferry
/*
