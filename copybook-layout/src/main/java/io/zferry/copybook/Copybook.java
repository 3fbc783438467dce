package io.zferry.copybook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.error.ZferryException;
import io.zferry.frontend.LayoutParser;
import io.zferry.frontend.SourceText;
import io.zferry.layout.CodePage;
import io.zferry.layout.DatasetLayout;
import io.zferry.options.ReadOption;
import io.zferry.options.ReadOptions;
import java.io.IOException;
import java.io.Serializable;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A COBOL or PL/I record description with every member that it copies, so that it can travel. A Db2
 * unload's LOAD statement serves as one too, and its members are then the tables' DDL.
 *
 * @param name what messages call it
 */
public record Copybook(String name, String text, List<Member> members) implements Serializable {
  private static final List<String> EXTENSIONS =
      List.of(".cpy", ".cbl", ".cob", ".copy", ".inc", ".pli", ".dbd", "");

  private static final LayoutParser<SourceText> PARSER = new Descriptions();

  /** The text that a COPY statement calls by this name. */
  public record Member(String name, String text) implements Serializable {}

  /** Where COPY statements find their members. */
  public interface Library {
    Library NONE = member -> Optional.empty();

    /**
     * The member's bytes. A name from a COPY statement is relative and never leads out of a folder.
     */
    Optional<byte[]> find(String member) throws IOException;
  }

  public Copybook {
    members = List.copyOf(members);
  }

  /** A copybook that copies no other. */
  public static Copybook of(String name, String text) {
    return new Copybook(name, text, List.of());
  }

  /** Decodes a copybook's file, and fetches the members that it copies. */
  public static Copybook read(String name, byte[] bytes, ReadOptions options, Library library) {
    CodePage page = options.get(ReadOption.COPYBOOK_ENCODING).orElse(CodePage.UTF8);
    String text = SourceBytes.decode(name, bytes, page);
    List<Member> members = new ArrayList<>();
    Function<String, Optional<String>> fetch =
        member -> {
          Optional<String> found =
              find(library, member).map(file -> SourceBytes.decode(member, file, page));
          found.ifPresent(source -> members.add(new Member(member, source)));
          return found;
        };
    SourceText description = new SourceText(name, text, fetch);
    PARSER.resolveMembers(description, options);
    return new Copybook(name, text, members);
  }

  private static Optional<byte[]> find(Library library, String member) {
    try {
      return library.find(member);
    } catch (IOException failed) {
      throw new ZferryException(
          ZferryException.Kind.SETUP,
          "cannot read the COPY member " + member + ": " + failed.getMessage(),
          failed);
    }
  }

  /** The names that a member's file may have, the likeliest first. */
  public static List<String> fileNames(String member) {
    Set<String> names = new LinkedHashSet<>();
    for (String extension : EXTENSIONS) {
      for (String stem :
          List.of(member, member.toUpperCase(Locale.ROOT), member.toLowerCase(Locale.ROOT))) {
        names.add(stem + extension);
        names.add(stem + extension.toUpperCase(Locale.ROOT));
      }
    }
    return List.copyOf(names);
  }

  /** The hash of the text in UTF-8, then of each member's. */
  public String sha256() {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(text.getBytes(UTF_8));
      members.forEach(member -> digest.update(("\0" + member.text()).getBytes(UTF_8)));
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /**
   * The options with those that the description itself sets, such as a LOAD statement's code page.
   */
  public ReadOptions complete(ReadOptions options) {
    return PARSER.defaultOptions(source(), options);
  }

  /** The names of its records, for {@code --record}. */
  public List<String> recordNames(ReadOptions options) {
    return PARSER.recordNames(source(), options);
  }

  /** The records that this copybook describes, with the reading options applied. */
  public DatasetLayout layout(ReadOptions options) {
    return PARSER.layout(source(), options);
  }

  private SourceText source() {
    Map<String, String> texts = new HashMap<>();
    members.forEach(member -> texts.put(member.name(), member.text()));
    return new SourceText(name, text, member -> Optional.ofNullable(texts.get(member)));
  }
}
