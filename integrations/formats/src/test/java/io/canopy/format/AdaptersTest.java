package io.canopy.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.StructProto;
import com.google.protobuf.TextFormat;
import com.google.protobuf.TimestampProto;
import com.google.protobuf.WrappersProto;
import io.canopy.filter.Filter;
import io.canopy.filter.Notification;
import io.canopy.format.adapter.OptionalAdapters;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.util.Utf8;
import org.junit.jupiter.api.Test;

/** The objects of Jackson, Avro and Protobuf mean what their JSON does. */
class AdaptersTest {
  @Test
  void aJacksonTreeEqualsItsText() throws IOException {
    for (int seed = 0; seed < 300; seed++) {
      String json = new EdgeWorld(seed, "x", "y", "n.z").json();

      assertThat(Notification.from(new ObjectMapper().readTree(json)))
          .as(json)
          .isEqualTo(JsonEvents.all().read(json));
    }
    assertThatThrownBy(() -> Notification.from(new ObjectMapper().readTree("[1, 2]")))
        .hasMessageContaining("no named values");
  }

  private static final Schema AVRO =
      new Schema.Parser()
          .parse(
              """
              {"type": "record", "name": "Order", "fields": [
                {"name": "at", "type": ["null", {"type": "long", "logicalType": "timestamp-millis"}]},
                {"name": "day", "type": {"type": "int", "logicalType": "date"}},
                {"name": "price", "type": {"type": "bytes", "logicalType": "decimal", "precision": 6, "scale": 2}},
                {"name": "state", "type": {"type": "enum", "name": "State", "symbols": ["NEW", "PAID"]}},
                {"name": "note", "type": ["null", "string"]},
                {"name": "blob", "type": "bytes"},
                {"name": "labels", "type": {"type": "map", "values": "float"}},
                {"name": "lines", "type": {"type": "array", "items":
                  {"type": "record", "name": "Line", "fields": [{"name": "sku", "type": "string"}]}}}]}
              """);

  @Test
  void anAvroRecordIsReadByItsSchemaAndOnlyWhereAFilterAsks() {
    List<Integer> read = new ArrayList<>();
    GenericData.Record order =
        new GenericData.Record(AVRO) {
          @Override
          public Object get(int field) {
            read.add(field);
            return super.get(field);
          }
        };
    GenericData.Record line =
        new GenericData.Record(AVRO.getField("lines").schema().getElementType());
    line.put("sku", new Utf8("a"));
    order.put("at", 1_709_294_400_000L);
    order.put("day", 19_783);
    order.put("price", ByteBuffer.wrap(BigInteger.valueOf(9_950).toByteArray()));
    order.put("state", new GenericData.EnumSymbol(AVRO.getField("state").schema(), "PAID"));
    order.put("blob", ByteBuffer.wrap(new byte[] {1, 2, 3}));
    order.put("labels", Map.of(new Utf8("weight"), 0.1f));
    order.put("lines", List.of(line, line));
    Notification expected =
        JsonEvents.all()
            .read(
                """
                {"at": "2024-03-01T12:00:00Z", "day": "2024-03-01", "price": 99.5, "state": "PAID", "note": null,
                 "blob": "AQID", "labels": {"weight": 0.1}, "lines": [{"sku": "a"}, {"sku": "a"}]}
                """);

    assertThat(Filter.parse("price > 99").matches(Notification.from(order))).isTrue();
    assertThat(read).containsOnly(2);
    assertThat(Notification.from(order)).isEqualTo(expected);
    order.put("at", Instant.parse("2024-03-01T12:00:00Z"));
    order.put("price", new BigDecimal("99.50"));
    assertThat(Notification.from(order)).isEqualTo(expected);
  }

  @Test
  void aProtobufMessageKeepsPresenceSignsAndTheWellKnownTypes() throws Exception {
    FileDescriptorProto file =
        TextFormat.parse(
            """
            name: "order.proto" syntax: "proto3"
            dependency: ["google/protobuf/timestamp.proto", "google/protobuf/wrappers.proto", "google/protobuf/struct.proto"]
            enum_type { name: "State" value { name: "NEW" number: 0 } }
            message_type {
              name: "Order"
              field { name: "count" number: 1 type: TYPE_UINT32 }
              field { name: "zero" number: 2 type: TYPE_INT64 }
              field { name: "at" number: 3 type_name: ".google.protobuf.Timestamp" }
              field { name: "limit" number: 4 type_name: ".google.protobuf.DoubleValue" }
              field { name: "extra" number: 5 type_name: ".google.protobuf.Struct" }
              field { name: "states" number: 6 type_name: ".State" label: LABEL_REPEATED }
              field { name: "parent" number: 7 type_name: ".Order" }
              field { name: "blob" number: 8 type: TYPE_BYTES }
            }
            """,
            FileDescriptorProto.class);
    FileDescriptor[] imports = {
      TimestampProto.getDescriptor(), WrappersProto.getDescriptor(), StructProto.getDescriptor()
    };
    DynamicMessage.Builder order =
        DynamicMessage.newBuilder(
            FileDescriptor.buildFrom(file, imports).findMessageTypeByName("Order"));
    TextFormat.merge(
        """
        count: 4000000000 at { seconds: 1709294400 } limit { value: 2.5 } states: [NEW, 7] blob: "\\001\\002\\003"
        extra { fields { key: "none" value { null_value: NULL_VALUE } }
                fields { key: "tags" value { list_value { values { string_value: "a" } values { bool_value: true } } } } }
        """,
        order);

    assertThat(Notification.from(order.build()))
        .isEqualTo(
            JsonEvents.all()
                .read(
                    """
                    {"count": 4000000000, "zero": 0, "at": "2024-03-01T12:00:00Z", "limit": 2.5, "blob": "AQID",
                     "extra": {"none": null, "tags": ["a", true]}, "states": ["NEW", 7]}
                    """));
  }

  @Test
  void noLibraryIsLoadedForAnObjectOfAnother() {
    assertThat(new OptionalAdapters().forClass(StringBuilder.class)).isNull();
  }
}
