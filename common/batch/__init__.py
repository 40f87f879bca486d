"""What any batch job needs: tables, requests, the job contract and storage."""
