package io.zferry.input;

import static io.zferry.error.OptionRef.option;

import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Opens text strictly, so that no byte is ever replaced. */
final class TextFiles {
  private TextFiles() {}

  static BufferedReader open(InputStream in, CodePage page) throws IOException {
    BOMInputStream marked =
        BOMInputStream.builder()
            .setInputStream(in)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    Charset charset =
        marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : page.charset();
    return new BufferedReader(new InputStreamReader(marked, charset.newDecoder()));
  }

  static ZferryException notText(String name, CodePage page) {
    return ZferryException.data(
        "%s is not %s text. Save it as UTF-8, or set its code page, as in %s",
        name, page.name(), option("input-encoding", "windows-1252"));
  }
}
