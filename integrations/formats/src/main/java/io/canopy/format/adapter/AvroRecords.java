package io.canopy.format.adapter;

import io.canopy.filter.event.Members;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Conversion;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericEnumSymbol;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/** A field is read by its schema, so a timestamp is a time and a decimal a number. */
final class AvroRecords {
  private static final GenericData LOGICAL = new GenericData();

  static {
    Stream.of(
            new Conversions.DecimalConversion(),
            new Conversions.BigDecimalConversion(),
            new Conversions.UUIDConversion(),
            new TimeConversions.DateConversion(),
            new TimeConversions.TimeMillisConversion(),
            new TimeConversions.TimeMicrosConversion(),
            new TimeConversions.TimestampMillisConversion(),
            new TimeConversions.TimestampMicrosConversion(),
            new TimeConversions.TimestampNanosConversion(),
            new TimeConversions.LocalTimestampMillisConversion(),
            new TimeConversions.LocalTimestampMicrosConversion(),
            new TimeConversions.LocalTimestampNanosConversion())
        .forEach(LOGICAL::addLogicalTypeConversion);
  }

  private AvroRecords() {}

  static Object adapt(Object object) {
    IndexedRecord record = (IndexedRecord) object;
    Schema schema = record.getSchema();
    return new Members(
        NameSet.of(schema.getFields(), Schema.Field::name, schema::getField),
        name -> valueOf(record.get(schema.getField(name).pos()), schema.getField(name).schema()));
  }

  private static @Nullable Object valueOf(@Nullable Object datum, Schema declared) {
    if (datum == null || datum instanceof IndexedRecord) {
      return datum;
    }
    Schema schema =
        declared.isUnion()
            ? declared.getTypes().get(LOGICAL.resolveUnion(declared, datum))
            : declared;
    Conversion<?> conversion = LOGICAL.getConversionFor(schema.getLogicalType());
    if (conversion != null
        && isEncoded(datum)
        && !conversion.getConvertedType().isInstance(datum)) {
      Object own = datum instanceof ByteBuffer bytes ? bytes.duplicate() : datum;
      return Conversions.convertToLogicalType(own, schema, schema.getLogicalType(), conversion);
    } else if (datum instanceof Collection<?> elements) {
      return elements.stream().map(each -> valueOf(each, schema.getElementType())).toList();
    } else if (datum instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> byText = new LinkedHashMap<>();
      map.forEach((key, each) -> byText.put(key.toString(), valueOf(each, schema.getValueType())));
      return byText;
    } else if (datum instanceof GenericFixed fixed) {
      return Base64.getEncoder().encodeToString(fixed.bytes());
    } else if (datum instanceof ByteBuffer bytes) {
      return StandardCharsets.US_ASCII.decode(Base64.getEncoder().encode(bytes.duplicate()));
    }
    return datum instanceof GenericEnumSymbol ? datum.toString() : datum;
  }

  /**
   * A reader with conversions of its own has made such a datum into a time or a decimal already.
   */
  private static boolean isEncoded(Object datum) {
    return datum instanceof Number || datum instanceof ByteBuffer || datum instanceof GenericFixed;
  }
}
