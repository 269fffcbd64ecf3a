// How a typed answer fares. The twin of helpers/problems/marking.py: a test holds them together.

import { type Key, meanings, Unreadable, type Value } from "./reading";

export interface Mark {
  outcome: "right" | "slip" | "wrong" | "blank" | "unreadable";
  message?: string;
  slip?: string;
}

export function mark(key: Key, typed: string): Mark {
  if (!typed.trim()) return { outcome: "blank" };
  try {
    return compared(key, meanings(key, typed));
  } catch (error) {
    if (error instanceof Unreadable) return { outcome: "unreadable", message: error.message };
    throw error;
  }
}

function compared({ answer, slips, places, tolerance }: Key, values: Value[]): Mark {
  const meant = (target: Value, times = 1) =>
    values.some((value) => agree(value, target, times * tolerance));
  if (meant(answer)) return { outcome: "right" };
  const slip = slips.find(({ value }) => meant(value));
  if (slip) return { outcome: "slip", message: slip.message, slip: slip.name };
  const isShare = typeof answer === "number" && places && answer > 0.02 && answer <= 1;
  if (isShare && meant(100 * answer, 100)) {
    return { outcome: "unreadable", message: "If that is a percentage, it needs its % sign." };
  }
  if (places && meant(answer, 3)) {
    const message = "That is close. Keep more digits on the way, and round at the end.";
    return { outcome: "wrong", message };
  }
  return { outcome: "wrong" };
}

function agree(a: Value, b: Value | undefined, tolerance: number): boolean {
  if (typeof a === "number" && typeof b === "number") return Math.abs(a - b) <= tolerance;
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  return a.length === b.length && a.every((item, index) => agree(item, b[index], tolerance));
}
