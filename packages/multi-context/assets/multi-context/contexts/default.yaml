description: Everything that names no other context.
