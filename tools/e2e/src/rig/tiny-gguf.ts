// Writes a Llama of one small layer in GGUF, version 3, so that no test downloads a model.
const WIDTH = 32;
const ALIGNMENT = 32;
const TYPE = { u32: 4, i32: 5, f32: 6, string: 8, array: 9 };
const TOKEN = { normal: 1, unknown: 2, control: 3, byte: 6 };

const u32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const f32 = (value: number): Buffer => Buffer.from(Float32Array.of(value).buffer);
const string = (text: string): Buffer => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const array = (type: number, items: Buffer[]): Buffer[] => [u32(TYPE.array), u32(type), u64(items.length), ...items];

const VOCABULARY: [text: string, type: number][] = [
  ['<unk>', TOKEN.unknown],
  ['<s>', TOKEN.control],
  ['</s>', TOKEN.control],
  ...Array.from({ length: 256 }, (_, byte): [string, number] => [
    `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`,
    TOKEN.byte,
  ]),
  ['▁', TOKEN.normal],
];

const SHAPES: [name: string, shape: number[]][] = [
  ...['token_embd', 'output'].map((name): [string, number[]] => [name, [WIDTH, VOCABULARY.length]]),
  ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((name): [string, number[]] => [name, [WIDTH]]),
  ...['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'].map((name): [string, number[]] => [
    `blk.0.${name}`,
    [WIDTH, WIDTH],
  ]),
];

/** Its words are random small letters, since the server refuses to return text that is not UTF-8. */
function weights(name: string, length: number): Buffer {
  const weightAt = (index: number): number => {
    const noise = Math.sin(index * index + name.length) / 100;
    if (name.endsWith('norm') || name === 'token_embd') return 1 + noise;
    const byte = Math.floor(index / WIDTH) - 3;
    return name === 'output' && byte >= 0x61 && byte <= 0x7a ? 1 + noise : noise;
  };
  return Buffer.from(Float32Array.from({ length }, (_, index) => weightAt(index)).buffer);
}

export function tinyModel(context: number, chatTemplate: string): Buffer {
  const text = (value: string): Buffer[] => [u32(TYPE.string), string(value)];
  const count = (value: number): Buffer[] => [u32(TYPE.u32), u32(value)];
  const metadata = Object.entries({
    'general.architecture': text('llama'),
    'llama.context_length': count(context),
    'llama.embedding_length': count(WIDTH),
    'llama.feed_forward_length': count(WIDTH),
    'llama.block_count': count(1),
    'llama.attention.head_count': count(1),
    'llama.attention.layer_norm_rms_epsilon': [u32(TYPE.f32), f32(1e-5)],
    'tokenizer.ggml.model': text('llama'),
    'tokenizer.ggml.tokens': array(
      TYPE.string,
      VOCABULARY.map(([token]) => string(token)),
    ),
    'tokenizer.ggml.token_type': array(
      TYPE.i32,
      VOCABULARY.map(([, type]) => u32(type)),
    ),
    'tokenizer.chat_template': text(chatTemplate),
  });
  const data: Buffer[] = [];
  const tensors = SHAPES.flatMap(([name, shape]) => {
    // Each is a whole number of rows, and so ends aligned. The type 0 is float32.
    const offset = data.reduce((sum, { length }) => sum + length, 0);
    data.push(
      weights(
        name,
        shape.reduce((size, side) => size * side),
      ),
    );
    return [string(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(offset)];
  });
  const head = Buffer.concat([
    ...[Buffer.from('GGUF'), u32(3), u64(SHAPES.length), u64(metadata.length)],
    ...metadata.flatMap(([key, value]) => [string(key), ...value]),
    ...tensors,
  ]);
  return Buffer.concat([head, Buffer.alloc((ALIGNMENT - (head.length % ALIGNMENT)) % ALIGNMENT), ...data]);
}
