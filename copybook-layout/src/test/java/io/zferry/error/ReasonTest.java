package io.zferry.error;

import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.options.ReadOption;
import org.junit.jupiter.api.Test;

class ReasonTest {
  @Test
  void theProblemKeepsNothingOfTheRecord() {
    Reason inner = Reason.of("no %s rule names the value %s", ReadOption.WHEN, "SMITH");
    Reason reason =
        Reason.of("%s in %s, byte %s.", inner, Message.plain("NAME"), 17)
            .withDetails(" It is SMITH.");

    assertThat(reason.problem()).isEqualTo("no --when rule names the value … in NAME, byte ….");
    assertThat(reason.message().spelled(Spelling.JCL))
        .isEqualTo("no WHEN rule names the value SMITH in NAME, byte 17. It is SMITH.");
  }
}
