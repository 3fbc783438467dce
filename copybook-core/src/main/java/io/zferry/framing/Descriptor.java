package io.zferry.framing;

import io.zferry.layout.Limits;

/** The four bytes before a variable record or segment. */
enum Descriptor {
  /** A length that counts these bytes too, the segment bits, and a zero byte. */
  RDW("an RDW") {
    @Override
    int payload(int word) {
      return (word & 0xFCFF) == 0 ? (word >>> 16) - BYTES : -1;
    }

    @Override
    int segment(int word) {
      return word >>> 8 & 3;
    }
  },
  /** A length that does not count these bytes, and two zero bytes. */
  RDW_EXCLUSIVE("an RDW that does not count itself") {
    @Override
    int payload(int word) {
      return (word & 0xFFFF) == 0 ? word >>> 16 : -1;
    }
  },

  ZOWE("a Zowe record length") {
    @Override
    int payload(int word) {
      return word <= Limits.RECORD_LENGTH ? word : -1;
    }
  },
  XCOM("an XCOM record prefix") {
    @Override
    int payload(int word) {
      return word >>> 16 == 0 ? Integer.reverseBytes(word) >>> 16 : -1;
    }
  };

  static final int BYTES = 4;

  /** The segment bits: this record goes on in a later segment, or began in an earlier one. */
  static final int CONTINUES = 1;

  static final int CONTINUED = 2;

  private final String title;

  Descriptor(String title) {
    this.title = title;
  }

  /** The bytes that follow, or a negative number if this is no descriptor. */
  abstract int payload(int word);

  int segment(int word) {
    return 0;
  }

  String title() {
    return title;
  }
}
