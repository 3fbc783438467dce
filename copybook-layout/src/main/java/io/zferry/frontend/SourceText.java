package io.zferry.frontend;

import java.util.Optional;
import java.util.function.Function;

/**
 * A record description in a text file.
 *
 * @param name what messages call it
 * @param members finds the text of another file that it refers to, such as a COPY member
 */
public record SourceText(String name, String text, Function<String, Optional<String>> members) {}
