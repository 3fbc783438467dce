package io.zferry.bqsh.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.layout.Limits;
import io.zferry.zos.fetch.HostQuery;
import io.zferry.zos.host.SmallDataset;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;

/**
 * Reads DD STDIN through {@code System.in}. The JZOS launcher has already opened that DD, and
 * in-stream data cannot be open twice.
 */
public final class StandardInput {
  private static final byte EBCDIC_NEW_LINE = 0x15;

  private StandardInput() {}

  /**
   * The launcher converts each card from the platform's code page to the default charset. This
   * undoes the conversion, and reads the cards in the code page that they were typed in.
   */
  public static String read(InputStream in, CodePage typedIn) throws IOException {
    byte[] bytes = in.readNBytes(Limits.COPYBOOK_CHARACTERS);
    if (bytes.length == 0) {
      throw ZferryException.setup(
          "DD STDIN is missing, empty or DUMMY. It must contain the script.");
    }
    if (in.read() >= 0) {
      throw ZferryException.setup(
          "DD STDIN has more than %d bytes. Is it the right dataset?", bytes.length);
    }
    Charset platform = SmallDataset.platformPage().charset();
    Charset usual = Charset.defaultCharset();
    // IBM documents the conversion for every charset, but that of output only for single bytes.
    boolean unconverted = bytes[bytes.length - 1] == EBCDIC_NEW_LINE && usual.equals(UTF_8);
    return HostQuery.joined(
        new String(bytes, unconverted ? platform : usual)
            .lines()
            .map(line -> new String(line.getBytes(platform), typedIn.charset()))
            .toList());
  }
}
