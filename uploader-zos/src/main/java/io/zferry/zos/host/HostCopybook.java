package io.zferry.zos.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.jzos.ZFileException;
import io.zferry.copybook.Copybook;
import io.zferry.error.ZferryException;
import io.zferry.layout.CodePage;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Reads a copybook from a DD. COPY finds members in DD SYSLIB, then in each COPY-PATH library. */
public final class HostCopybook {
  private final List<String> libraries = new ArrayList<>();
  private final CodePage page;

  private HostCopybook(ReadOptions options) {
    page = options.get(ReadOption.COPYBOOK_ENCODING).orElseGet(SmallDataset::platformPage);
    Dd.find("SYSLIB").ifPresent(dd -> libraries.add("//DD:SYSLIB(%s)"));
    for (String library : options.all(ReadOption.COPY_PATH)) {
      if (!library.matches("[-A-Za-z0-9$#@.]{1,44}")) {
        throw ZferryException.setup(
            "COPY-PATH=" + library + " must be the name of a library, such as PROD.COPYLIB.");
      }
      libraries.add("//'" + library.toUpperCase(Locale.ROOT) + "(%s)'");
    }
  }

  public static Copybook read(Dd dd, ReadOptions options) {
    return read(dd, options, text -> text);
  }

  /** Reads a copybook after correcting its text. The members that it copies are not corrected. */
  public static Copybook read(Dd dd, ReadOptions options, UnaryOperator<String> correction) {
    HostCopybook host = new HostCopybook(options);
    return Copybook.read(
        dd.dataset(),
        correction.apply(new String(host.inUtf8(SmallDataset.of(dd)), UTF_8)).getBytes(UTF_8),
        options.with(ReadOption.COPYBOOK_ENCODING, CodePage.UTF8.name()),
        host::member);
  }

  /** Reads the copybook that a COPY statement of this name would. */
  public static Copybook ofMember(String name, ReadOptions options) {
    HostCopybook host = new HostCopybook(options);
    try {
      byte[] text =
          host.member(name)
              .orElseThrow(
                  () ->
                      ZferryException.setup(
                          "There is no member %s in DD SYSLIB or %s.", name, ReadOption.COPY_PATH));
      return Copybook.read(
          name,
          text,
          options.with(ReadOption.COPYBOOK_ENCODING, CodePage.UTF8.name()),
          host::member);
    } catch (ZFileException failed) {
      throw ZferryException.setup("Member %s cannot be read: %s", name, failed.getMessage());
    }
  }

  private Optional<byte[]> member(String name) throws ZFileException {
    if (name.matches("[A-Za-z$#@][A-Za-z0-9$#@]{0,7}")) {
      for (String library : libraries) {
        Optional<SmallDataset> found =
            SmallDataset.named(library.replace("%s", name.toUpperCase(Locale.ROOT)));
        if (found.isPresent()) {
          return found.map(this::inUtf8);
        }
      }
    }
    return Optional.empty();
  }

  // Text in an ASCII code page was sent in binary, so it contains its own line ends.
  private byte[] inUtf8(SmallDataset source) {
    String text =
        page.isEbcdic()
            ? source.lines(page).stream()
                .map(line -> line.stripTrailing() + "\n")
                .collect(Collectors.joining())
            : new String(source.bytes(), page.charset()).replace("\0", "");
    return text.getBytes(UTF_8);
  }
}
