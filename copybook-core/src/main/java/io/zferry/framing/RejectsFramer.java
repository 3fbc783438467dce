package io.zferry.framing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.zferry.batch.Words;
import io.zferry.layout.CodePage;
import io.zferry.layout.Limits;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;

/** The records of a rejects file, so that they can be loaded once the cause is corrected. */
final class RejectsFramer extends LineFramer {
  private final ObjectMapper json = new ObjectMapper();

  RejectsFramer(Window in) {
    super(in, CodePage.UTF8, 3 * Limits.RECORD_LENGTH);
  }

  @Override
  public boolean next() throws IOException {
    do {
      if (!super.next()) {
        return false;
      }
    } while (length == 0);
    try {
      byte[] record =
          HexFormat.of()
              .parseHex(
                  json.readTree(new String(data, start, length, UTF_8)).required("bytes").asText());
      data = Arrays.copyOf(record, record.length + Words.SLACK);
      start = 0;
      length = record.length;
      return true;
    } catch (JacksonException | IllegalArgumentException wrong) {
      throw new FramingException(
          offset, "this line is not a JSON object with hexadecimal \"bytes\".");
    }
  }
}
