package io.zferry.error;

import static io.zferry.error.OptionRef.option;
import static org.assertj.core.api.Assertions.assertThat;

import io.zferry.error.ZferryException.Kind;
import io.zferry.options.ReadOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.SocketException;
import java.nio.file.NoSuchFileException;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Test;

class FailureTest {
  @Test
  void spellsOptionsForEachReaderAndLeavesUsersTextAlone() {
    ZferryException inner =
        ZferryException.data(
            "%s is bad. Use %s or %s.",
            "--mode 5%s", ReadOption.MAX_REJECTS, option("mode", "append"));
    Failure failure =
        Failure.of(new ExecutionException(inner.reworded("Line %,d: %s", 1200, inner)));

    assertThat(failure.kind()).isEqualTo(Kind.DATA);
    assertThat(failure.message())
        .isEqualTo("Line 1,200: --mode 5%s is bad. Use --max-rejects or --mode append.");
    assertThat(failure.spelled(Spelling.JCL))
        .isEqualTo("Line 1,200: --mode 5%s is bad. Use MAX-REJECTS or MODE=append.");
    assertThat(failure.spelled(Spelling.TEMPLATE))
        .isEqualTo("Line 1,200: --mode 5%s is bad. Use max_rejects or mode=append.");
  }

  @Test
  void anUnexpectedExceptionIsABugWithATraceAndIsNotRetried() {
    for (Throwable bug :
        new Throwable[] {
          new IllegalStateException(), new IOException(new NullPointerException())
        }) {
      Failure failure = Failure.of(bug);

      assertThat(failure.kind()).isEqualTo(Kind.INTERNAL);
      assertThat(failure.isRetryable()).isFalse();
      assertThat(failure.trace()).contains("at io.zferry.error.FailureTest");
      assertThat(Failure.of(failure.toException())).isEqualTo(failure);
    }
  }

  @Test
  void classifiesTheFailuresOfTheEnvironment() {
    assertThat(Failure.of(new UncheckedIOException(new SocketException())).isRetryable()).isTrue();
    assertThat(Failure.of(new InterruptedException()).isRetryable()).isTrue();
    assertThat(Failure.of(new NoSuchFileException("a.dat")).kind()).isEqualTo(Kind.SETUP);
    assertThat(Failure.of(new OutOfMemoryError()).code()).isEqualTo(ErrorCode.OUT_OF_MEMORY);
  }
}
