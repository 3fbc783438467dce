package io.zferry.error;

import java.io.Serializable;

/** The place in a message's text, from {@code start} up to {@code end}, that names an option. */
public record Hint(OptionRef option, int start, int end) implements Serializable {
  Hint movedBy(int characters) {
    return new Hint(option, start + characters, end + characters);
  }
}
