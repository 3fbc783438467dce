package io.zferry.journal.toolbox;

import com.ibm.as400.access.ProgramParameter;
import io.zferry.journal.landing.JournalPosition;
import io.zferry.journal.landing.QualifiedName;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The parameters of QjoRetrieveJournalEntries. */
final class RetrieveCall {
  static final String PROGRAM = "/QSYS.LIB/QJOURNAL.SRVPGM";
  static final String PROCEDURE = "QjoRetrieveJournalEntries";

  private static final int RECEIVER_RANGE = 1;
  private static final int FIRST_SEQUENCE = 2;
  private static final int LAST_SEQUENCE = 4;
  private static final int JOURNAL_CODES = 7;
  private static final int INDICATORS_LENGTH = 15;
  private static final int KEY_HEADER = 12;

  /** Records, commitment control, members and files. No entry type is left out. */
  private static final List<String> CODES = List.of("R", "C", "F", "D");

  private RetrieveCall() {}

  /** The first parameter receives the buffer. */
  static ProgramParameter[] parameters(
      QualifiedName journal, JournalPosition from, long to, int bufferBytes, Charset charset) {
    String receiver = qualified(from.receiver());
    byte[] codes =
        CODES.stream()
            .map(code -> name(code) + name("*ALLSLT"))
            .collect(Collectors.joining())
            .getBytes(charset);
    List<byte[]> keys =
        List.of(
            key(RECEIVER_RANGE, (receiver + receiver).getBytes(charset)),
            key(FIRST_SEQUENCE, sequence(from.sequence()).getBytes(charset)),
            key(LAST_SEQUENCE, sequence(to).getBytes(charset)),
            key(JOURNAL_CODES, counted(CODES.size(), List.of(codes))),
            key(INDICATORS_LENGTH, name("*VARLEN").getBytes(charset)));
    Stream<ProgramParameter> inputs =
        Stream.of(
                counted(bufferBytes, List.of()),
                qualified(journal).getBytes(charset),
                "RJNE0200".getBytes(charset),
                counted(keys.size(), keys),
                // An error code with no room has failures sent as messages.
                counted(0, List.of()))
            .map(bytes -> new ProgramParameter(ProgramParameter.PASS_BY_REFERENCE, bytes));
    return Stream.concat(
            Stream.of(new ProgramParameter(ProgramParameter.PASS_BY_REFERENCE, bufferBytes)),
            inputs)
        .toArray(ProgramParameter[]::new);
  }

  /** Each key's record starts on a boundary of four bytes. */
  private static byte[] key(int key, byte[] data) {
    int length = (KEY_HEADER + data.length + 3) / 4 * 4;
    return ByteBuffer.allocate(length)
        .putInt(length)
        .putInt(key)
        .putInt(data.length)
        .put(data)
        .array();
  }

  private static byte[] counted(int count, List<byte[]> parts) {
    ByteBuffer bytes =
        ByteBuffer.allocate(Integer.BYTES + parts.stream().mapToInt(part -> part.length).sum());
    bytes.putInt(count);
    parts.forEach(bytes::put);
    return bytes.array();
  }

  private static String qualified(QualifiedName object) {
    return name(object.name()) + name(object.library());
  }

  private static String name(String name) {
    return String.format(Locale.ROOT, "%-10s", name);
  }

  private static String sequence(long sequence) {
    return String.format(Locale.ROOT, "%20s", Long.toUnsignedString(sequence));
  }
}
