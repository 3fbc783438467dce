package io.zferry.copybook;

import io.zferry.error.Message;
import io.zferry.options.ReadOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The statements that direct the compiler and describe no data. */
final class Directives {
  private static final Set<String> LISTING = Set.of("EJECT", "SKIP1", "SKIP2", "SKIP3");

  /** A COPY statement, or the EXEC SQL INCLUDE that stands for one. */
  record Copy(String member, Replacing replacing, SourcePosition place) {}

  private Directives() {}

  /** Drops the directives, and puts what {@code copier} gives in place of each COPY. */
  static List<CobolToken> resolve(
      List<CobolToken> tokens, Function<Copy, List<CobolToken>> copier) {
    CobolTokens in = new CobolTokens(tokens);
    List<CobolToken> out = new ArrayList<>();
    while (in.hasNext()) {
      if (in.atWhole("COPY")) {
        out.addAll(copier.apply(copy(in)));
      } else if (in.atWhole("EXEC")) {
        exec(in).ifPresent(copy -> out.addAll(copier.apply(copy)));
      } else if (!skipListing(in)) {
        out.add(in.take());
      }
    }
    return out;
  }

  private static boolean skipListing(CobolTokens in) {
    int words = in.peek().is("TITLE") && in.peek(1).kind() == CobolToken.Kind.LITERAL ? 2 : 1;
    if (!in.atLineStart() || (words == 1 && !LISTING.contains(in.peek().word()))) {
      return false;
    }
    for (int word = 0; word < words; word++) {
      in.take();
    }
    if (!in.atLineStart()) {
      in.acceptKind(CobolToken.Kind.PERIOD);
    }
    return true;
  }

  private static Copy copy(CobolTokens in) {
    SourcePosition place = in.take().place();
    String member = member(in);
    if (in.acceptAny("OF", "IN")) {
      in.take();
    }
    in.accept("SUPPRESS");
    Replacing replacing = in.accept("REPLACING") ? Replacing.parse(in) : Replacing.NONE;
    if (!in.peek().endsEntry()) {
      throw in.expected("a period after COPY " + member);
    }
    in.take();
    return new Copy(member, replacing, place);
  }

  private static String member(CobolTokens in) {
    String name = in.peek().text().strip();
    boolean plain =
        name.chars().allMatch(c -> Character.isLetterOrDigit(c) || "-_.#@$/ ".indexOf(c) >= 0);
    if (in.peek().endsEntry()
        || name.isEmpty()
        || !plain
        || name.startsWith("/")
        || name.contains("..")) {
      throw in.expected(
          Message.of(
              "the name of a member inside the copybook's folder or a %s", ReadOption.COPY_PATH));
    }
    in.take();
    return name;
  }

  private static Optional<Copy> exec(CobolTokens in) {
    SourcePosition place = in.take().place();
    Optional<Copy> copy = Optional.empty();
    // The precompiler makes these two itself, and neither is part of a record.
    if (in.accept("SQL") && in.accept("INCLUDE") && !in.acceptAny("SQLCA", "SQLDA")) {
      copy = Optional.of(new Copy(member(in), Replacing.NONE, place));
    }
    while (!in.accept("END-EXEC")) {
      if (!in.hasNext() || in.take().is("EXEC")) {
        throw place.error("this EXEC has no END-EXEC");
      }
    }
    in.acceptKind(CobolToken.Kind.PERIOD);
    return copy;
  }
}
