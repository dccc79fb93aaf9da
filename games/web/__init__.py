"""What every view needs: access, membership and error pages."""
