// Reads {schema, values} and prints whether each value fits. Strict mode throws at a doubtful schema.
const Ajv2020 = require("ajv/dist/2020");

const { schema, values } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const fits = new Ajv2020({ strict: true }).compile(schema);
console.log(JSON.stringify(values.map((value) => fits(value))));
