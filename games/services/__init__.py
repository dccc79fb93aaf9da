"""Every write to the database. Each public function is one transaction."""
