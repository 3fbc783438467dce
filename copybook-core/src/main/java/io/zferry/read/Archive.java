package io.zferry.read;

import io.zferry.error.ZferryException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/** Files that hold datasets in a packed form, and are no records themselves. */
public enum Archive {
  ZIP(
      "a zip archive",
      "Unpack it with unzip. A dataset that was zipped on z/OS must have been stored in binary, with its RDWs if it is variable.",
      "(504b0708)?504b0304..00|504b05060{36}$"),
  XZ(
      "an xz archive",
      "Unpack it with unxz, or compress it with gzip, bzip2 or Zstandard.",
      "fd377a585a00"),
  SEVEN_ZIP(
      "a 7-Zip archive",
      "Unpack it with 7z x, or compress it with gzip, bzip2 or Zstandard.",
      "377abcaf271c"),
  /** One whole control record, named INMR01. */
  XMIT(
      "an XMIT file, which TSO TRANSMIT makes",
      "On z/OS, put it in a dataset with RECFM=FB and LRECL=80, unpack it with RECEIVE INDATASET(...), and send the result.",
      "..e0c9d5d4d9f0f1[01]0"),
  /** The PACK or SPACK header of a host's file, or that of a workstation's. */
  TERSE(
      "a TERSE file, which AMATERSE or TRSMAIN makes",
      "Unpack it on z/OS with AMATERSE and PARM=UNPACK, or here with the Open Mainframe Project's tersedecompress in its binary mode.",
      "0[25]0[01]|0[17]8969a5"),
  /** The prefix of the first segment, which is of the tape header or of a volume header. */
  DUMP(
      "a dump that ADRDSSU (DFSMSdss) made",
      "Restore its datasets on z/OS with ADRDSSU and RESTORE, and send those.",
      "0000000[01]0101....10[1248]0[84]00{10}");

  /** How many of a file's first bytes are looked at. */
  static final int SIGNATURE_BYTES = 128;

  private static final int DESCRIPTOR_BYTES = 4;
  private static final int TERSE_HEADER = 12;
  private static final int TERSE_BLOCK = 1024;
  private static final int TERSE_CODES = 64;

  /** The codes up to this one stand for single bytes and for the end of a record. */
  private static final int LAST_PLAIN_CODE = 257;

  private static final int LAST_CODE = 4095;

  private final String title;
  private final String remedy;
  private final Pattern signature;

  Archive(String title, String remedy, String signature) {
    this.title = title;
    this.remedy = remedy;
    this.signature = Pattern.compile(signature);
  }

  /**
   * What the first bytes of a file show it to be. A transfer may have put a block's and a record's
   * descriptor before them.
   */
  public static Optional<Archive> of(byte[] first, long size) {
    String hex = HexFormat.of().formatHex(first, 0, Math.min(first.length, SIGNATURE_BYTES));
    for (int at = 0; at <= 2 * DESCRIPTOR_BYTES && at < first.length; at += DESCRIPTOR_BYTES) {
      for (Archive archive : values()) {
        if (archive.signature.matcher(hex.substring(2 * at)).lookingAt()
            && (at == 0 || archive.isOfHost() && isDescriptor(first, at - DESCRIPTOR_BYTES))
            && (archive != TERSE
                || isTerse(ByteBuffer.wrap(first, at, first.length - at).slice(), size - at))) {
          return Optional.of(archive);
        }
      }
    }
    return Optional.empty();
  }

  /** Refuses a file that is an archive. */
  public static void refuse(String name, byte[] first, long size) {
    Optional<Archive> found = of(first, size);
    if (found.isPresent()) {
      throw found.get().refusal(name);
    }
  }

  /** The same stream, unless it is of an archive. */
  public static InputStream refusing(String name, InputStream in) throws IOException {
    BufferedInputStream buffered = new BufferedInputStream(in);
    buffered.mark(2 * TERSE_BLOCK);
    byte[] first = buffered.readNBytes(2 * TERSE_BLOCK);
    buffered.reset();
    Optional<Archive> found = of(first, first.length);
    if (found.isPresent()) {
      in.close();
      throw found.get().refusal(name);
    }
    return buffered;
  }

  ZferryException refusal(String name) {
    return ZferryException.setup("%s is %s, and cannot be read as it is. %s", name, title, remedy);
  }

  /** Whether it is a dataset on z/OS, which may be sent with descriptors or in pieces. */
  boolean isOfHost() {
    return this == XMIT || this == TERSE || this == DUMP;
  }

  /** An RDW or BDW ends in two zero bytes, and the other length prefixes start with them. */
  private static boolean isDescriptor(byte[] bytes, int at) {
    int word = ByteBuffer.wrap(bytes).getInt(at);
    return word != 0 && ((word & 0xFFFF) == 0 || word >>> 16 == 0);
  }

  /** A host's header has no magic number, so all its fields must agree, and the codes after it. */
  private static boolean isTerse(ByteBuffer file, long size) {
    int version = file.get(0);
    if (version == 1 || version == 7) {
      return true;
    } else if (file.limit() < TERSE_HEADER + 3) {
      return false;
    }
    int shortLength = file.getChar(2);
    int longLength = file.getInt(8);
    int length = Math.max(shortLength, longLength);
    int blockSize = file.getChar(6);
    boolean fromMvs = (file.get(4) & 0x04) != 0;
    return length > 0
        && (longLength == 0 || shortLength == 0 || shortLength == longLength)
        && (fromMvs ? blockSize > 0 : file.getInt(4) == 0)
        && hasCodes(
            file,
            version == 2,
            fromMvs && size <= TERSE_BLOCK + DESCRIPTOR_BYTES && size >= TERSE_BLOCK);
  }

  /**
   * Each code has 12 bits, and names a byte or a string that earlier codes have defined. PACK
   * numbers those from the top, and SPACK from the bottom. PACK's other codes, for runs of spaces,
   * are few. Code 0 ends the file.
   */
  private static boolean hasCodes(ByteBuffer file, boolean pack, boolean mayEnd) {
    int undefined = 0;
    for (int index = 0; index < TERSE_CODES; index++) {
      int at = TERSE_HEADER + index * 3 / 2;
      if (at + Character.BYTES > file.limit()) {
        return false;
      }
      int code = index % 2 == 0 ? file.getChar(at) >> 4 : file.getChar(at) & LAST_CODE;
      if (code == 0) {
        return mayEnd;
      }
      int defined = pack ? LAST_CODE - code : code - LAST_PLAIN_CODE - 1;
      if (code > LAST_PLAIN_CODE
          && defined >= index
          && ++undefined > (pack ? TERSE_CODES / 4 : 0)) {
        return false;
      }
    }
    return true;
  }
}
