export function toUnitVector(values: ArrayLike<number>): Float32Array {
  const vector = Float32Array.from(values);
  const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
  if (!Number.isFinite(length)) throw new Error("a vector holds something that is not a number");
  return length > 0 ? vector.map((value) => value / length) : vector;
}
