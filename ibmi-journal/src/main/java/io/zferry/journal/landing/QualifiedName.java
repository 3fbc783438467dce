package io.zferry.journal.landing;

import java.io.Serializable;

/** An IBM i object in its library. */
public record QualifiedName(String library, String name) implements Serializable {
  @Override
  public String toString() {
    return library + "/" + name;
  }
}
