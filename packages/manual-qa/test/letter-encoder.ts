/** A text's vector is its counts of some letters. The stored vectors of the fixtures are this encoder's. */
export const ENCODER = {
  fingerprint: 'letters',
  dimension: 8,
  embed: async (texts) =>
    texts.map((text) => {
      const counts = [...'cdglmrtv'].map((letter) => text.toLowerCase().split(letter).length - 1);
      return Float32Array.from(counts, (count) => count / (Math.hypot(...counts) || 1));
    }),
};
