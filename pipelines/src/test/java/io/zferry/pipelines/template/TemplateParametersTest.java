package io.zferry.pipelines.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zferry.error.ZferryException;
import io.zferry.testkit.GoogleStandIn;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parameters that a template refuses before it reaches any service. */
class TemplateParametersTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          sync | --jdbc=jdbc:h2:mem: | give the parameter table
          sync | --jdbc=jdbc:h2:mem: --source=t --table=d.t | give the parameter staging
          export | --request=request.json --replace=true | give no other parameter
          export | --query=q --table=d.t | either query or table
          """)
  void aMistakeIsNamed(String template, String parameters, String cause) {
    try (GoogleStandIn cloud = new GoogleStandIn()) {
      String[] arguments =
          ("--project=bank --googleEndpoint=" + cloud.rootUrl() + " " + parameters).split(" ");
      assertThatThrownBy(
              () -> {
                if (template.equals("sync")) {
                  SyncTemplate.main(arguments);
                } else {
                  ExportTemplate.main(arguments);
                }
              })
          .isInstanceOf(ZferryException.class)
          .hasMessageContaining(cause);
      assertThat(cloud.requests()).isEmpty();
    }
  }
}
