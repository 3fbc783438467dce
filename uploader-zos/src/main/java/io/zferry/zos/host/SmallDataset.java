package io.zferry.zos.host;

import com.ibm.jzos.ZFile;
import com.ibm.jzos.ZFileException;
import com.ibm.jzos.ZUtil;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.layout.Limits;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A dataset that is read into memory, such as statements, a copybook or a key. */
public final class SmallDataset {
  private static final int MOST_BYTES = Limits.COPYBOOK_CHARACTERS;

  /** The C library's messages EDC5049I, EDC5067I and EDC5129I. */
  private static final Set<Integer> NOT_FOUND_ERRNOS = Set.of(49, 67, 129);

  private final List<byte[]> records = new ArrayList<>();
  private final String name;
  private long size;

  private SmallDataset(String name) {
    this.name = name;
  }

  public static SmallDataset of(Dd dd) {
    SmallDataset whole = new SmallDataset(dd.toString());
    try (HostDataset dataset = new HostDataset(dd)) {
      for (int length = dataset.next(); length >= 0; length = dataset.next()) {
        whole.add(dataset.record(), length);
      }
    }
    return whole;
  }

  /** Reads {@code //DD:NAME(MEMBER)} or {@code //'DSN(MEMBER)'}, if it exists. */
  public static Optional<SmallDataset> named(String name) throws ZFileException {
    ZFile file;
    try {
      file = new ZFile(name, "rb,type=record,noseek");
    } catch (ZFileException failed) {
      // Any other error must not let a later library supply another version of the member.
      if (NOT_FOUND_ERRNOS.contains(failed.getErrno())) {
        return Optional.empty();
      }
      throw failed;
    }
    SmallDataset whole = new SmallDataset(name);
    byte[] record = new byte[HostDataset.LONGEST_BLOCK];
    try {
      for (int length = file.read(record); length >= 0; length = file.read(record)) {
        whole.add(record, length);
      }
    } finally {
      file.close();
    }
    return Optional.of(whole);
  }

  /** The code page of cards: the locale's, or 1047 where that is not EBCDIC, as on Java 21. */
  public static CodePage platformPage() {
    CodePage locale = CodePage.of(ZUtil.getDefaultPlatformEncoding());
    return locale.isEbcdic() ? locale : CodePage.of("1047");
  }

  /** One line for each record, with its padding. */
  public List<String> lines(CodePage page) {
    Charset charset = page.charset();
    return records.stream().map(record -> new String(record, charset)).toList();
  }

  /** The records joined, which restores a file that was sent in binary. */
  public byte[] bytes() {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    records.forEach(all::writeBytes);
    return all.toByteArray();
  }

  private void add(byte[] record, int length) {
    size += length + 1;
    if (size > MOST_BYTES) {
      throw ZferryException.setup(
          name + " has more than " + MOST_BYTES + " bytes. Is it the right dataset?");
    }
    records.add(Arrays.copyOf(record, length));
  }
}
